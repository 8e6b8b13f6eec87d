"""What the model can do.

`toolbox` has the tools as it sees them. They work on the plugin's `folder`, run things in the
`workshop`, look up the `reference`, and leave what is too long in `outputs`.
"""
