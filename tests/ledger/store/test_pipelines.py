import pytest

from ledger.errors import StoreError
from ledger.ledger import Ledger
from tests.ledger.store.homes import on_postgres


@on_postgres
def test_a_failure_among_many_rows_is_reported_once(home, caplog):
    with Ledger.open(home.location) as ledger:
        store = ledger.store
        for _ in range(10):
            with pytest.raises(StoreError, match="division by zero"), store.locked():
                store.sql_many("SELECT 1 / ?", [(0,)] + [(1,)] * 500)
        assert store.sql("SELECT 1") == [(1,)]
    assert not caplog.records
