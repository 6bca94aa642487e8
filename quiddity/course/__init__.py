"""Build the notebooks, site and slides; make a work folder; launch; check a set-up."""
