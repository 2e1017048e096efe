# Attributes that any op may carry and that no result depends on.
bookkeeping:
  struct_name: the layer that made the op; it appears in messages
  place: the device that Paddle would use
  stop_gradient, op_role, op_role_var, chunk_id: concerns training
  op_callstack, op_namescope, op_device, origin_id: debugging information
  op_dist_attr: how the op would be spread over devices
  persistable: concerns Paddle's memory management
