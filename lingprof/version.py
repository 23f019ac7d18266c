"""The package version, which every signature carries."""

__version__ = "0.2.0"
