"""Tables, migrations and queries. Only frozen records leave this package."""
