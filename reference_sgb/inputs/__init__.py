"""Tables, targets, weights and hold-outs: checked and encoded once."""
