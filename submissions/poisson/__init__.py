"""Ruiz and Perez-Cruz's Poisson model and its variational engine: the only code that uses jax."""
