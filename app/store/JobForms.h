#pragma once

#include "base/Json.h"
#include "base/Result.h"
#include "model/JobForm.h"

#include <QMap>

namespace cloister::store {

struct FieldError;

// The user's templates, and their last answers on each site.
struct JobForms
{
    QMap<QString, JobForm> templates;
    QMap<QString, JobForm> last;

    static Result<JobForms> load();
    static Result<void> update(const std::function<void(JobForms &)> &change);
};

Json formToJson(const JobForm &form);
JobForm formFromJson(const Json &json, const QString &path, FieldError &error);

} // namespace cloister::store
