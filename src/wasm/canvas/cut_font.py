"""Usage: cut_font.py FONT OUT

Keeps every letter of a font, but only the forms that a canvas uses. A canvas cannot ask for lining figures, so they
become the usual ones.
"""
import logging
import sys

from fontTools import subset
from fontTools.ttLib import TTFont

logging.disable(logging.WARNING)
font = TTFont(sys.argv[1], recalcTimestamp=False)
forms = font["GSUB"].table
lining = {}
for record in forms.FeatureList.FeatureRecord:
    for index in record.Feature.LookupListIndex if record.FeatureTag == "lnum" else []:
        for table in forms.LookupList.Lookup[index].SubTable:
            lining.update(getattr(table, "ExtSubTable", table).mapping)
for table in font["cmap"].tables:
    table.cmap = {code: lining.get(glyph, glyph) for code, glyph in table.cmap.items()}

LICENCE_NAMES = [13, 14]
options = subset.Options(layout_features=["calt", "ccmp", "kern", "liga", "mark", "mkmk"], hinting=False)
options.name_IDs += LICENCE_NAMES
options.notdef_outline = True
cutter = subset.Subsetter(options)
cutter.populate(unicodes=font.getBestCmap())
cutter.subset(font)
font.save(sys.argv[2])
