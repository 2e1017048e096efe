"""The lower-case functions of the rule language: every public function of every module here.

One whose first parameter is `g` is handed the builder; rules leave that argument out.
"""
