"""Find out, by value and on the real engine, which ops, dtypes and attribute values it runs."""
