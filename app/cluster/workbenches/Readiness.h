#pragma once

#include "model/OpenShiftAi.h"

namespace cloister::kube {

struct Step
{
    // Unknown is for what the user may not look at, which must never pass for missing.
    enum class Outcome { Passed, Missing, Unknown };

    QString title;
    Outcome outcome = Outcome::Passed;
    QString finding;
    QString fix;
};

// Whether a workbench can get one vendor's accelerators.
struct Readiness
{
    enum Stage { Discovery, Labels, Operator, Resource, Profile, Image };

    Vendor vendor;
    QList<Step> steps;     // By Stage
    bool isAbsent = false; // Nothing that the user may see suggests that the cluster has such hardware

    std::optional<Stage> firstMissing() const;
    bool isCertain() const;
    QString verdict() const;
};

// One for each vendor.
QList<Readiness> checkReadiness(const Platform &platform);

} // namespace cloister::kube
