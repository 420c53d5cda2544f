# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

[[ -d $cache && -O $cache ]] || refuse "$cache is not a folder of yours."
refuse_if_in_use
cd -- "$cache" || exit
# Hugging Face also keeps your sign-in, settings and recorded data here.
if [[ $cache == */huggingface ]]; then
    nice rm -rf --one-file-system -- hub xet assets modules datasets/downloads
else
    nice find . -mindepth 1 -maxdepth 1 -exec rm -rf --one-file-system -- {} +
fi
