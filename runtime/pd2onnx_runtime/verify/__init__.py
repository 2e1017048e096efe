"""Hold a converted file against Paddle, or against stored outputs. A plain conversion never imports this package."""
