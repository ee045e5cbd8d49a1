// @ts-nocheck
/**
 * The receipts and the seed's hash that this device was given. A server that later says otherwise cannot unsay them.
 */

const MOST_RECEIPTS = 8;

export function savedProof(match) {
  try {
    return { receipts: [], ...JSON.parse(localStorage.getItem(`acta.${match}.proof`)) };
  } catch {
    return { receipts: [] };
  }
}

export function saveProof(match, given, pledge) {
  const kept = savedProof(match);
  const receipts = [...new Set([...kept.receipts, ...given])].slice(0, MOST_RECEIPTS);
  if (receipts.length === kept.receipts.length && (kept.pledge || !pledge)) return;
  try {
    localStorage.setItem(`acta.${match}.proof`, JSON.stringify({ receipts, pledge: kept.pledge ?? pledge }));
  } catch {
    // They are still on the page, to be saved by hand.
  }
}
