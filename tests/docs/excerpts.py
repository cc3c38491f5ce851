"""Whether a snippet is really a part of the file that it claims to be from."""


def has_lines(whole, part):
    """The same lines in a row, however far they are indented."""
    def flat(text):
        return "\n" + "".join(line.strip() + "\n" for line in text.splitlines())

    return flat(part) in flat(whole)


def abridges(whole, part):
    """The same JSON, less some keys and items."""
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(
            key in whole and abridges(whole[key], value) for key, value in part.items())
    if isinstance(part, list) and isinstance(whole, list):
        # One iterator for all the items, so that they must come in order.
        rest = iter(whole)
        return all(any(abridges(each, item) for each in rest) for item in part)
    return whole == part


def has_json(whole, part):
    """An abridgement of the document, or of anything in it."""
    inner = whole.values() if isinstance(whole, dict) else whole if isinstance(whole, list) else []
    return abridges(whole, part) or any(has_json(each, part) for each in inner)
