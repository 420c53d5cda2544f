# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

# The mark lets a second run replace the line. The new file is complete before it takes the old one's place.
mark='# set by Cloister'
# grep's status is 1 if there are none, and 2 if it failed.
other_lines() { grep -av -- "^export PROJECT=.* $mark\$" "$file" || [ $? = 1 ]; }
touch ~/.bashrc && file=$(realpath ~/.bashrc) || exit
if cp -p -- "$file" "$file.new-$$" && { other_lines && echo "$line $mark"; } >"$file.new-$$"; then
    mv -- "$file.new-$$" "$file"
else
    rm -f -- "$file.new-$$"
    exit 1
fi
