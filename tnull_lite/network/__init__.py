"""The network type, its ids, times and cleaning, and the models that grow one."""
