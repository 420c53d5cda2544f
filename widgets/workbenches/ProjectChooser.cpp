#include "widgets/workbenches/ProjectChooser.h"

#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace cloister {

ProjectChooser::ProjectChooser(Workbenches &workbenches)
    : m_workbenches(workbenches)
{
    setObjectName("kubeProject");
    setAccessibleName(tr("Project"));
    setToolTip(tr("The project, or namespace. Choosing one here does not change it for oc or kubectl."));
    setEditable(true);
    setInsertPolicy(NoInsert);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setValidator(new QRegularExpressionValidator(QRegularExpression("[a-z0-9-]{0,63}"), this));

    connect(this, &QComboBox::activated, this, &ProjectChooser::choose);
    connect(lineEdit(), &QLineEdit::editingFinished, this, &ProjectChooser::choose);
    connect(&workbenches.projects(), &Feed::changed, this, &ProjectChooser::present);
    workbenches.projects().setWanted(this, true);
    setEditText(workbenches.login().project);
    present();
}

void ProjectChooser::present()
{
    // It may be half typed.
    const QString shown = currentText();
    clear();
    for (const QString &project : m_workbenches.projects().value())
        addItem(project, project);
    setCurrentIndex(findText(shown));
    setEditText(shown);
}

void ProjectChooser::choose()
{
    if (kube::isProjectName(currentText()))
        m_workbenches.setProject(currentText());
    else
        setEditText(m_workbenches.login().project);
}

} // namespace cloister
