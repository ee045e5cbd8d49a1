"""The pages of disputes, findings, penalties and precedents."""
