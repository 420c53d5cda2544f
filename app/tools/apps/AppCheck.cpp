#include "tools/apps/AppCheck.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "tools/ScriptText.h"

#include <QRegularExpression>

namespace cloister::apps {

namespace {

void checkAppFields(FormCheck &check, const App &app, const JobForm &form)
{
    JobForm::Values values = form.appValues();
    for (const AppField &field : app.fields) {
        const QString key = app.keyOf(field);
        const QString value = values.value(field.name, field.usual);
        values.remove(field.name);
        check.requireOneLine(key, value);
        if (field.isRequired && value.isEmpty())
            check.refuse(key, Tr::tr("%1 needs this.").arg(app.name));
        if (!field.choices.isEmpty() && !field.choices.contains(value))
            check.refuse(key, Tr::tr("Choose one of: %1.").arg(field.choices.join(", "_L1)));
    }
    if (values.isEmpty())
        return;
    const QString known = transformed(app.fields, &AppField::name).join(", "_L1);
    check.refuse("set", Tr::tr("%1 has no field “%2”.").arg(app.name, excerpt(values.firstKey())) + u' '
                            + (known.isEmpty() ? Tr::tr("It has none at all.") : Tr::tr("It has: %1.").arg(known)));
}

void checkAppEnvironment(FormCheck &check, const App &app, const JobForm &form, const Choices &choices)
{
    if (app.program.isEmpty() || !(form.modules + form.image + form.sdk).isEmpty())
        return;
    const auto hasIt = [&app](const Environment &each) { return each.programs.contains(app.program); };
    const auto offer = [&app](const QString &text) { return app.packages.isEmpty() ? QString() : text.arg(app.name); };
    const Environment *environment = choices.environment(ShellPath::fromTyped(form.environment, choices.identity).text);
    if (environment && !hasIt(*environment)) {
        check.add({"env", Tr::tr("This environment has no %1.").arg(app.name), true, offer(Tr::tr("Add %1 to it…"))});
    } else if (form.environment.isEmpty() && !choices.identity.user.isEmpty()
               && std::ranges::none_of(choices.environments, hasIt)) {
        check.add(
            {"env",
             Tr::tr("None of your environments has %1. Install it first, unless your site provides it.").arg(app.name),
             false, offer(Tr::tr("Install %1…"))});
    }
}

} // namespace

void checkApp(FormCheck &check, const JobForm &form, const Choices &choices)
{
    if (!choices.policy.tunnels)
        check.refuse("app", choices.policy.refusal(Policy::Rule::Tunnels).text());
    const App *app = choices.app(form.app);
    if (!app) {
        check.refuse("app", Tr::tr("There is no app “%1” here. There are: %2.")
                                .arg(excerpt(form.app), transformed(choices.apps, &App::id).join(", "_L1)));
        return;
    }
    checkAppFields(check, *app, form);
    checkAppEnvironment(check, *app, form, choices);
}

QList<FieldProblem> checkInPlace(const JobForm &form, const Choices &choices)
{
    static const QRegularExpression hostName(R"(\A(\w[\w.:-]*)?\z)");
    const AppPlace place = AppPlace::fromKey(form.place);
    FormCheck check;
    const JobForm::Values values = form.values();
    for (const auto &[field, value] : values.asKeyValueRange()) {
        if (field != u"app-fields")
            check.requireOneLine(field, value);
    }
    checkApp(check, form, choices);
    if (!place.host.contains(hostName))
        check.refuse("place", Tr::tr("“%1” is not a host's name.").arg(excerpt(place.host)));
    if (!choices.policy.detachedWork)
        check.refuse("place", choices.policy.refusal(Policy::Rule::DetachedWork).text());
    const App *app = choices.app(form.app);
    if (app && app->isGraphical() && !place.host.isEmpty() && !form.timeLimit())
        check.refuse("time", Tr::tr("Give a time such as 90m, 2h or 1-12:00:00."));

    check.requireFullPath("folder", form.folder);
    check.checkSoftwarePaths(form);
    check.requireFullPath("sdk", form.sdk);
    return check.problems();
}

std::optional<App> appToLookFor(const JobForm &form, const Choices &choices)
{
    const App *app = form.kind == JobForm::Kind::App ? choices.app(form.app) : nullptr;
    return app && form.image.isEmpty() && form.modules.isEmpty() ? std::optional(*app) : std::nullopt;
}

} // namespace cloister::apps
