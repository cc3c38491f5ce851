wfc_suites += []
