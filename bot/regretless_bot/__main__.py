from regretless_bot.cli import main

raise SystemExit(main())
