datasets:
  own:
    source: file
    file:
      path: mixed.csv
      simulated: true
    task:
      width: 8
      height: 8
    chunks: 1
