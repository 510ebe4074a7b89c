# `list` asks an instance for its length first.
#> mean :model => 1 or refused
class Row:
    asked = 0

    def __len__(self):
        self.asked += 1
        return 2

    def __getitem__(self, index):
        return [1, 2][index]


def model():
    row = Row()
    list(row)
    return row.asked
