"""What a rule is, and how an op and its operands are bound to one."""
