"""Entries of the log, log files and receipts."""
