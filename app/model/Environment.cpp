#include "model/Environment.h"

namespace cloister {

EnvironmentForm PackageList::addedTo(EnvironmentForm form) const
{
    if (form.name.isEmpty())
        form.name = name;
    if (form.python.isEmpty())
        form.python = python;
    if (form.channels.isEmpty())
        form.channels = channels;
    form.packages = packages + form.packages;
    form.pip = pip + form.pip;
    return form;
}

} // namespace cloister
