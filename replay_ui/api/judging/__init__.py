"""The routes of disputes, findings, penalties and precedents."""
