"""The projections, rendered for spreadsheets and browsers."""
