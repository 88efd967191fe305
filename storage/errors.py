"""Why the database cannot be used."""


class StorageUnavailable(Exception):
    """A fault that may pass, such as a full disk. Nothing of the transaction was kept."""


class WrongDatabase(Exception):
    """The file is newer than this code, or is not Homeroom's."""
