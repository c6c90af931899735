"""The lessons that come with the package."""
