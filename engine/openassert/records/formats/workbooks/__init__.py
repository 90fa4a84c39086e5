"""XLSX, XLS and ODS to grids. fastexcel reads the cells, and these modules find what it drops."""
