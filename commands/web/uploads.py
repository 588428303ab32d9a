from typing import BinaryIO

from starlette.datastructures import FormData, UploadFile

from ledger.errors import BadInput


def sent_file(form: FormData) -> BinaryIO:
    sent = form.get("file")
    if not isinstance(sent, UploadFile) or not sent.filename:
        raise BadInput("No file was chosen.", "Choose a backup first.", "no-file")
    return sent.file
