"""Small parts that every app uses and that know none of them."""
