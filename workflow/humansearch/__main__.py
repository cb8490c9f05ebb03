from humansearch.cli import main

main()
