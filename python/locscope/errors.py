"""What locscope raises. A bad candidate raises nothing: it gets a status. A bad option is a `ValueError`."""


class LocscopeError(Exception):
    """A job could not be done. The message names what was at fault, the cause and the next step."""


class RepositoryError(LocscopeError):
    """A repository or a revision cannot be opened or indexed."""


class ChangeError(LocscopeError):
    """A change cannot be read, or does not apply where it must."""


class DatasetError(LocscopeError):
    """Tasks, predictions or a folder of results cannot be used."""
