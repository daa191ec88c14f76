"""Prints each way in which a screen is not the page that an OpenAPI document describes: fits.py DOCUMENT SCREEN"""

import json
import sys

import jsonschema

with open(sys.argv[1], encoding="utf-8") as file:
    document = json.load(file)
(path,) = document["paths"].values()
schema = path["get"]["responses"]["200"]["content"]["application/json"]["schema"]
validator = jsonschema.Draft202012Validator({**schema, "components": document["components"]})
for error in validator.iter_errors(json.loads(sys.argv[2])):
    print(error.message)
