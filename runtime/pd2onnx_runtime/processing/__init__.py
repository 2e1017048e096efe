"""The steps around a model that its configuration file lists. A plain conversion imports nothing from here."""
