"""Choose each layer's precision by running the model on samples. A plain conversion imports only `outcome`."""
