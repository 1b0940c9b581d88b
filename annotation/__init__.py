"""From imported review comments to labels that a team has accepted."""
