#include "store/WindowFile.h"

#include "store/StoredFile.h"

namespace cloister::store {

namespace {

// In the order of Qt::ColorScheme.
QStringList appearanceWords()
{
    return {"system", "light", "dark"};
}

TableLayout readTableLayout(const JsonFields &fields)
{
    TableLayout table{
        .name = fields.text("name"), .sortedBy = fields.text("sorted_by"), .isDescending = fields.flag("descending")};
    for (const JsonFields &column : fields.objects("columns", {"title", "width"}))
        table.columns << TableLayout::Column{column.text("title"), column.count("width")};
    return table;
}

WindowLayout readWindowLayout(const JsonFields &fields)
{
    WindowLayout layout{.geometry = QByteArray::fromBase64(fields.text("geometry").toLatin1()),
                        .appearance = Qt::ColorScheme(fields.oneOf("appearance", appearanceWords()).value_or(0))};
    for (const JsonFields &table : fields.objects("tables", {"name", "columns", "sorted_by", "descending"}))
        layout.tables << readTableLayout(table);
    return layout;
}

Json tableLayoutJson(const TableLayout &table)
{
    Json columns = Json::array();
    for (const TableLayout::Column &column : table.columns) {
        columns.push_back({{"title", column.title}});
        if (column.width)
            columns.back()["width"] = *column.width;
    }
    return {
        {"name", table.name}, {"columns", columns}, {"sorted_by", table.sortedBy}, {"descending", table.isDescending}};
}

StoredFile<WindowLayout> storedLayout()
{
    const auto write = [](const WindowLayout &layout) {
        return Json{{"geometry", layout.geometry.toBase64().toStdString()},
                    {"appearance", appearanceWords().at(qToUnderlying(layout.appearance))},
                    {"tables", jsonList(layout.tables, tableLayoutJson)}};
    };
    return {configFolder() + "/window.json"_L1, 1, {"geometry", "appearance", "tables"}, readWindowLayout, write};
}

} // namespace

Result<WindowLayout> loadWindowLayout()
{
    return storedLayout().load();
}

Result<void> updateWindowLayout(const std::function<void(WindowLayout &)> &change)
{
    return storedLayout().update(change);
}

} // namespace cloister::store
