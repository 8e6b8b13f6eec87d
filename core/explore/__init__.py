"""`c89 explore`: one page that shows every phase of a compile.

`recording` watches a build and hands what it sees to the module for each view. These make plain
data, one document for each function, which `page` puts in HTML with the scripts from `assets/`.

Three kinds of name tie the views together: a line's number from `sources`, a symbol's key from
`front`, and a value's name in a listing, such as `%4` or `v7`.
"""
