"""From bytes to text, tables, workbooks and mappings."""
