"""Writes results and annotations to files that other programs read."""

from ontolens.exporting.annotations import ANNOTATION_FORMATS, export_annotations
from ontolens.exporting.results import RESULT_FORMATS, export_results

__all__ = ["ANNOTATION_FORMATS", "RESULT_FORMATS", "export_annotations", "export_results"]
