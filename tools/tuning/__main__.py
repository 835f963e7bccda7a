from tools.tuning import main

main()
