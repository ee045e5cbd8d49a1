// @ts-nocheck
/** A tap outside a dialog closes it, as people expect of a sheet on a phone. */
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog) dialog.close();
  });
}
