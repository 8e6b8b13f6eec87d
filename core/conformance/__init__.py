"""The conformance kit, behind `c89 plugins check` and `c89.testing`.

`examination` puts a plugin through the stages of a `plan`, on the `corpus` and on `generated`
input. The plugin runs only in `isolation`. A fault goes to `diagnosis`, which uses `shrinking`, and
ends in a `report`.
"""
