// @ts-nocheck
/** Offers for checking what this device was given while the match was played. */

import { keptProof } from "../shared/kept-proof.js";

const { receipts, pledge } = keptProof(document.getElementById("proof-script").dataset.match);
const [receiptField, pledgeField] = ["receipt", "pledge"].map((id) => document.getElementById(id));

if (receipts.length && !receiptField.value) {
  receiptField.value = receipts.join("\n");
  document.getElementById("kept").hidden = false;
}
if (pledge && pledgeField && !pledgeField.value) {
  pledgeField.value = pledge;
  pledgeField.form.requestSubmit();
}

for (const save of document.querySelectorAll("#receipts [download]")) {
  save.href = `data:application/json,${encodeURIComponent(save.parentElement.firstElementChild.value)}`;
  save.hidden = false;
}
