"""What can go wrong with a model, that the user can fix."""

from ontolens.errors import OntolensError


class ModelError(OntolensError):
    """A ranker's model can't be used."""


class MissingModelError(ModelError):
    """A pretrained model is not on this computer."""
