from projections.history.replay import Account as FullEntry  # noqa: F401
