from replay_ui.cli import main

main(prog_name="acta")
