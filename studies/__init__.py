"""Measurements that settle the product's constants and the figures in its docs."""
