"""Joining two copies of a campaign that have gone apart."""
