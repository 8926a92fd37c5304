"""Turns an uploaded file into a list of pupils, with no framework, database or disk.

Start at `files.read_roster`. `text` and `workbooks` give rows, `sheets` finds their header, and
`tables` or `lists` reads the pupils from them. `oneroster` reads zips of linked files.
`choices` holds what the uploader may decide, and `previews` and `doubts` help them to.
"""
