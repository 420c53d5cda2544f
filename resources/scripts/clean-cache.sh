# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

if [ ! -d "$cache" ] || [ ! -O "$cache" ]; then
    echo "$cache is not a folder of yours." >&2
    exit 1
fi
# Hugging Face keeps your sign-in among its downloads.
nice find "$cache/" -mindepth 1 -maxdepth 1 ! -name token ! -name stored_tokens -exec rm -rf --one-file-system -- {} +
