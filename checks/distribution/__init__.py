"""The package builds, installs and runs wherever docs/install.md says that it does."""
