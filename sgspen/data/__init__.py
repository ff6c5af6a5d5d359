"""Downloads and LightningDataModules."""
