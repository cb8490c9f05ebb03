"""Any model, fitted to any dataset."""
